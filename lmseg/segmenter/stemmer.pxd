cimport cython

from lmseg.morphology.grammar cimport Reading
from lmseg.morphology.printer cimport Printer
from lmseg.segmenter.cache cimport Texts
from lmseg.segmenter.passage cimport Passage
from lmseg.text.buffer cimport Buffer
from lmseg.text.table cimport Cut, Table


cdef class Stemmer(Printer):
    cdef bint drop
    cdef object functions
    cdef readonly frozenset always
    cdef frozenset marked, marks, governed, governors
    cdef dict folds

    cpdef str form(self, Reading reading)
    cpdef str folded(self, str letters)
    cdef bint is_function(self, Reading reading) except -1

    @cython.locals(before=Reading)
    cdef bint _is_governed(self, Passage passage, Py_ssize_t token, Reading reading) except -1

    cpdef str render(self, Reading reading, str before, str after)

    @cython.locals(texts=Texts, output=Buffer, reading=Reading, line=Py_ssize_t)
    cpdef str lines(self, Passage passage, bint in_context)

    cpdef list pieces(self, Reading reading)

    @cython.locals(reading=Reading, cut=Cut, found=Table, token=Py_ssize_t, kind=str)
    cpdef Table kept(self, Table table, Passage passage, bint in_context)


@cython.locals(cut=Cut, kind=str, start=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t)
cpdef list stems_of(Table table)
