cimport cython

from lmseg.formats.page cimport Page
from lmseg.text.table cimport Cut, Table


@cython.locals(quoted=str, character=str)
cpdef str quote(str text)

cpdef bytes _word_stencil(Cut cut)
cpdef bytes _stem_stencil(Cut cut)


@cython.final
cdef class JsonWriter:
    cdef str source, name
    cdef Py_ssize_t origin, end, count
    cdef Page page

    cpdef void reach(self, Py_ssize_t position)

    @cython.locals(cut=Cut, start=Py_ssize_t, page=Page)
    cpdef void add(self, Table table)

    cpdef bytes take(self)
