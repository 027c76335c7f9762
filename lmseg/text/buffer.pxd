cimport cython


@cython.final
cdef class Buffer:
    cdef object store
    cdef unsigned int[::1] codes
    cdef Py_ssize_t size

    cdef inline void _reserve(self, Py_ssize_t more)
    cdef void add(self, unsigned int code)

    @cython.locals(size=Py_ssize_t)
    cdef void add_text(self, str text)

    cdef void add_slice(self, Buffer other, Py_ssize_t start, Py_ssize_t end)
    cdef str text(self)
