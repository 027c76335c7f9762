cimport cython

from lmseg.lm.index cimport KeyIndex
from lmseg.tagger.sheet cimport Sheet


@cython.final
cdef class Lexicon:
    cdef Py_ssize_t key, first, width
    cdef KeyIndex index
    cdef int[::1] chosen
    cdef const unsigned int[::1] profiles

    @cython.locals(start=Py_ssize_t)
    cpdef void fill(self, Sheet sheet, Py_ssize_t row)
