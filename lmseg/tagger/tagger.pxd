cimport cython

from lmseg.morphology.grammar cimport Reading
from lmseg.morphology.printer cimport Printer
from lmseg.segmenter.passage cimport Passage
from lmseg.tagger.decider cimport Decider
from lmseg.tagger.inventory cimport Inventory
from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet
from lmseg.text.hashing cimport u64

cdef Py_ssize_t LONGEST_SENTENCE


@cython.final
cdef class Analysis:
    cdef readonly dict labels
    cdef readonly str tag, features


@cython.final
cdef class Tagger:
    cdef readonly Inventory inventory
    cdef readonly Decider decider
    cdef Printer printer
    cdef Alphabet alphabet
    cdef frozenset pronouns, conjunctions
    cdef dict analyses, readings

    @cython.locals(attached=bint)
    cdef list _rows(self, pieces)

    cdef void _load(self, list rows)

    @cython.locals(key=u64, depth=Py_ssize_t, token=Py_ssize_t, number=Py_ssize_t)
    cpdef list decide(self, bint with_features)

    @cython.locals(pieces=tuple, sentence=Py_ssize_t, closes=bint, reading=Reading)
    cpdef tuple passage(self, Passage passage, list ends, bint with_features)

    cdef tuple _pieces(self, Reading reading)
