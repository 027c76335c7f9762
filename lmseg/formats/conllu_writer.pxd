cimport cython

from lmseg.formats.page cimport Page
from lmseg.text.table cimport Cut, Table

cdef str _cell(str text)
cdef str _row(str index, str form, str tags, str notes, Py_ssize_t left, Py_ssize_t right)

@cython.locals(form=str)
cdef bytes _stencil(Cut cut)


@cython.final
cdef class ConlluWriter:
    cdef str source
    cdef list headings
    cdef Page done, rows
    cdef Py_ssize_t sentence, following, origin
    cdef bint spaced

    cpdef void close(self)
    cdef void _open(self, Py_ssize_t position)

    @cython.locals(cut=Cut, rows=Page, start=Py_ssize_t, count=Py_ssize_t)
    cpdef void add(self, Table table)

    cdef bint _has_space(self, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef bytes take(self)
