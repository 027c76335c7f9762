cimport cython


@cython.final
cdef class Cut:
    cdef str text
    cdef tuple pieces
    cdef object reading
    cdef double confidence
    cdef bytes json, conllu, cell
    cdef Py_ssize_t length, size


@cython.final
cdef class Table:
    cdef list cuts, starts, confidences, labels

    cdef void add(self, Cut cut, Py_ssize_t start, double confidence)

    @cython.locals(left=Cut)
    cdef void glue(self, Cut cut, double confidence)

    @cython.locals(cut=Cut, start=Py_ssize_t)
    cpdef list words(self)

    @cython.locals(cut=Cut, forms=list, starts=list, ends=list, start=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t)
    cpdef void pieces(self, found)


@cython.locals(left=Py_ssize_t, right=Py_ssize_t)
cdef tuple _placed(Cut cut, Py_ssize_t start)
