cimport cython
from libc.stdint cimport int64_t


@cython.final
cdef class Means:
    cdef int64_t[::1] starts, axes
    cdef float[::1] values, centres, scores
    cdef Py_ssize_t dimensions, count

    @cython.locals(vector=Py_ssize_t, item=Py_ssize_t)
    cdef void _centre(self, int64_t[::1] chosen, Py_ssize_t vectors)

    @cython.locals(count=Py_ssize_t, vector=Py_ssize_t, item=Py_ssize_t, cluster=Py_ssize_t, best=Py_ssize_t,
                   start=Py_ssize_t, value=float)
    cdef void _choose(self, int64_t[::1] chosen, Py_ssize_t vectors) noexcept
