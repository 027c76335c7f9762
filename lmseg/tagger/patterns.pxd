cimport cython

cdef str RADICALS


@cython.final
cdef class Patterns:
    cdef dict by_length

    @cython.locals(template=str, position=Py_ssize_t, templates=list)
    cpdef str find(self, str stem)
