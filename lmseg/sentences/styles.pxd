cimport cython
from libc.stdint cimport int64_t

from lmseg.sentences cimport types as cells
from lmseg.sentences.types cimport WordTypes

cdef Py_ssize_t SPAN, JOININGS


@cython.final
cdef class Styles:
    cdef WordTypes types
    cdef Py_ssize_t count, joined
    cdef const signed char[::1] genres
    cdef int64_t[::1] totals

    @cython.locals(found='unsigned char[::1]', left=Py_ssize_t, right=Py_ssize_t, entry=Py_ssize_t)
    cpdef find(self, const int[::1] rows)

    @cython.locals(start=Py_ssize_t)
    cdef void _count(self, Py_ssize_t row, int64_t sign)

    @cython.locals(best=Py_ssize_t)
    cdef int _style(self, Py_ssize_t words) except -1
