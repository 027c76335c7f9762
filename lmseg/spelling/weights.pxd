cimport cython
from libc cimport math

from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64

cdef int MOST_FEATURES, MOST_CHOICES
cdef int SPAN, CELLS
cdef u64 LANES
cdef double STEPS, COST_STEPS


cdef class Weights:
    cdef const u64[::1] fours
    cdef unsigned int[::1] found
    cdef double[::1] shares
    cdef u64 spans, salt
    cdef int count, size

    cdef void begin(self, int first, int size) noexcept

    @cython.locals(value=u64, span=u64)
    cdef void add(self, int template, u64 first, u64 second)

    @cython.locals(matches=u64, weights=u64, feature=int, half=int, place=Py_ssize_t, wanted=u64, cells=u64, differences=u64, equal=u64)
    cdef double total(self, int choice) except? -1

    @cython.locals(top=double, choice=int)
    cdef void weigh(self, u64 costs)

    @cython.locals(total=double, choice=int)
    cdef void normalize(self)

    @cython.locals(best=int, choice=int)
    cdef int best(self) except -1

    @cython.locals(packed=u64, cost=u64, choice=int)
    cdef u64 costs(self) except? 0


cdef int lane_sum(u64 lanes) noexcept
cdef double cost_of(u64 costs, int choice) noexcept
