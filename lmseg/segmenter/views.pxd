cimport cython
from libc cimport math

from lmseg.morphology.grammar cimport Reading
from lmseg.morphology.printer cimport Printer
from lmseg.segmenter cimport cache as entries
from lmseg.segmenter.passage cimport Passage
from lmseg.text.alphabet cimport Spelling
from lmseg.text.table cimport Cut, Table

cdef Py_ssize_t KEPT_TYPES


@cython.final
cdef class Viewer:
    cdef readonly Printer printer
    cdef readonly bint latin
    cdef double slope, intercept
    cdef list cuts
    cdef bint mixed

    cpdef str in_script(self, str text)

    @cython.locals(reading=Reading, cut=Cut, table=Table, start=Py_ssize_t, place=Py_ssize_t, entry=int, contested=bint, confidence=double)
    cpdef Table table(self, Passage passage, str source, Py_ssize_t offset)

    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t, cut=Cut)
    cdef Cut _cut(self, Reading reading, str text)

    @cython.locals(chosen=Reading, rival=Reading, share=double, probability=double, doubt=double)
    cpdef double probability(self, Passage passage, Py_ssize_t token) except -1

    @cython.locals(reading=Reading)
    cpdef double confidence(self, Passage passage, Py_ssize_t token) except -1


cdef Py_ssize_t _boundary(Spelling word, Py_ssize_t letters, Py_ssize_t length) except -1
cpdef double calibrated(double probability, double slope, double intercept) except -1
cpdef double log_odds(double probability) except? -1
