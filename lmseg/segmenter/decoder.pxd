cimport cython
from libc.stdint cimport int64_t

from lmseg.lm cimport trigram
from lmseg.lm.trigram cimport LanguageModel
from lmseg.morphology.grammar cimport Grammar, Reading
from lmseg.morphology.printer cimport Printer
from lmseg.segmenter cimport cache as entries
from lmseg.segmenter.cache cimport TypeCache
from lmseg.segmenter.features cimport WordType
from lmseg.segmenter.lattice cimport Lattice
from lmseg.segmenter.loose cimport Respeller
from lmseg.segmenter.passage cimport Passage
from lmseg.segmenter.scorer cimport Scorer
from lmseg.segmenter.shortlist cimport Shortlist
from lmseg.text cimport hashing
from lmseg.text cimport scanner as kinds
from lmseg.text.scanner cimport Scanner

cdef Py_ssize_t STRETCH


@cython.final
cdef class Decoder:
    cdef readonly Scorer scorer
    cdef readonly Grammar grammar
    cdef public Py_ssize_t capacity
    cdef public Respeller respeller
    cdef bint keep_marks
    cdef Scanner scanner
    cdef Shortlist shortlist
    cdef Lattice lattice
    cdef TypeCache cache

    cpdef Passage decode(self, str text, list protected, bint pretokenized, bint weigh)
    cpdef str render(self, str text, list protected, bint pretokenized, Printer printer)
    cpdef Passage settled(self, str text, list protected, bint pretokenized)

    @cython.locals(passage=Passage, kind=int, ahead=Py_ssize_t)
    cpdef Passage look_up(self, str text, list protected, bint pretokenized)

    @cython.locals(word=WordType, source=str, cut=Py_ssize_t)
    cdef int _learn(self, str text, Py_ssize_t token) except -1

    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, token=Py_ssize_t, flags=int, standard=dict)
    cdef void _respell(self, Passage passage)

    @cython.locals(typed=Reading, word=WordType, known=int)
    cdef int _respelt(self, Passage passage, Py_ssize_t token, str letters) except -1

    @cython.locals(token=Py_ssize_t)
    cdef void _settle(self, Passage passage, bint weigh)

    cpdef Lattice whole_lattice(self, Passage passage)

    @cython.locals(reading=Reading, first=Py_ssize_t, needed=int, state=int64_t)
    cpdef int64_t state_before(self, Passage passage, Py_ssize_t token) except -1

    cdef Py_ssize_t _search(self, Passage passage, Py_ssize_t token, bint weigh, bint to_end) except -1
