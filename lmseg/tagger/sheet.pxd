cimport cython
from libc.stdint cimport int64_t

from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64

cdef int REACH, COLUMN_BITS, OFFSETS

cpdef unsigned int cell_of(str text) noexcept


@cython.final
cdef class Sheet:
    cdef readonly Py_ssize_t width
    cdef public Py_ssize_t size
    cdef readonly dict names
    cdef readonly object store
    cdef unsigned int[::1] cells

    cpdef Py_ssize_t add(self) except -1
    cpdef Py_ssize_t copy(self, Sheet other, Py_ssize_t source) except -1
    cpdef void clear(self)
    cpdef void put(self, Py_ssize_t position, str text)


@cython.final
cdef class Conditions:
    cdef int[::1] slots
    cdef unsigned char[::1] wanted
    cdef u64[::1] members
    cdef u64 mask

    cdef inline Py_ssize_t _place(self, u64 key) except -1
    cdef inline bint holds(self, Py_ssize_t number, Context context) except -1
    cdef bint all_hold(self, Py_ssize_t first, Py_ssize_t end, Context context) except -1
    cdef bint any_holds(self, Py_ssize_t first, Py_ssize_t end, Context context) except -1


@cython.final
cdef class Context:
    cdef readonly Sheet sheet
    cdef readonly Py_ssize_t row, first, end
    cdef Conditions conditions
    cdef int[::1] bounds, heirs
    cdef int64_t[::1] places

    cpdef void open(self, Py_ssize_t first, Py_ssize_t end)
    cpdef void advance(self)

    @cython.locals(other=Py_ssize_t, place=Py_ssize_t)
    cdef void _stand(self, Py_ssize_t row)

    cdef int64_t cell(self, int slot) except -1
    cpdef void set(self, int column, unsigned int cell)
    cpdef list gather(self, list slots)
