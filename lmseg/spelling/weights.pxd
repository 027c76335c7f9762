cimport cython
from libc cimport math

from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64

cdef int MOST_FEATURES, MOST_CHOICES
cdef double COST_STEPS


@cython.final
cdef class Weights:
    cdef float[::1] table
    cdef unsigned int[::1] found
    cdef double[::1] shares
    cdef u64 room, salt
    cdef int count, size

    cdef void begin(self, int first, int size) noexcept

    @cython.locals(value=u64)
    cdef void add(self, int template, u64 first, u64 second)

    @cython.locals(top=double, total=double, choice=int, feature=int)
    cdef void weigh(self, u64 costs)

    @cython.locals(total=double, choice=int)
    cdef void normalize(self)

    @cython.locals(best=int, choice=int)
    cdef int best(self) except -1

    @cython.locals(packed=u64, cost=u64, choice=int)
    cdef u64 costs(self) except? 0


cdef double cost_of(u64 costs, int choice) noexcept
