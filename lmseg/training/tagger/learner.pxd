cimport cython
from libc cimport math
from libc.stdint cimport int64_t

from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64


@cython.final
cdef class Learner:
    cdef Py_ssize_t width, templates
    cdef object store
    cdef u64 random
    cdef double rate, dropout, negligible
    cdef int[::1] bounds
    cdef float[::1] state
    cdef double[::1] scores
    cdef int64_t[::1] kept

    @cython.locals(example=Py_ssize_t, heads=Py_ssize_t)
    cpdef void learn(self, const unsigned int[::1] positions, const short[::1] labels, const int64_t[::1] order)

    @cython.locals(count=Py_ssize_t, template=Py_ssize_t, start=Py_ssize_t)
    cdef Py_ssize_t _score(self, const unsigned int[::1] positions, Py_ssize_t first) except -1

    @cython.locals(top=double, total=double, gradient=double, place=Py_ssize_t, label=Py_ssize_t)
    cdef void _update(self, Py_ssize_t head, Py_ssize_t right, Py_ssize_t count)
