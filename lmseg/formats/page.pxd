cimport cython

cdef int FIRST_GAP
cdef Py_ssize_t STEPS
cdef list _NUMERALS, _SHARES


@cython.final
cdef class Page:
    cdef bytearray store
    cdef unsigned char* data
    cdef Py_ssize_t size, start, index, piece
    cdef double confidence
    cdef list labels
    cdef bytes blank, note

    cdef inline void _reserve(self, Py_ssize_t more)
    cdef void add(self, bytes text)

    @cython.locals(source=cython.p_uchar, target=cython.p_uchar, shift=Py_ssize_t, end=Py_ssize_t)
    cdef inline Py_ssize_t _copy(self, bytes text, Py_ssize_t position) except -1

    @cython.locals(source=cython.p_uchar, position=Py_ssize_t, gap=int, number=Py_ssize_t)
    cdef void fill(self, bytes text)

    cdef bytes _filling(self, int gap, Py_ssize_t number)
    cdef bytes take(self)


cdef bytes _numeral(Py_ssize_t number)

@cython.locals(steps=Py_ssize_t)
cdef bytes _share(double probability)
