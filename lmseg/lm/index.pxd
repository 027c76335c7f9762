cimport cython


@cython.final
cdef class KeyIndex:
    cdef int shift
    cdef const unsigned int[::1] keys, firsts

    @cython.locals(bucket=Py_ssize_t, position=Py_ssize_t)
    cdef Py_ssize_t find(self, unsigned int key) except -2
