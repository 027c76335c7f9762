cimport cython


@cython.final
cdef class Differences:
    cdef Py_ssize_t width, span
    cdef int[::1] rows, asked
    cdef double[::1] shares

    @cython.locals(known=bint)
    cdef void prepare(self, int[::1] query)

    @cython.locals(total=double)
    cdef double between(self, Py_ssize_t level, int value) except -1
