cimport cython
from libc.stdint cimport int64_t

from lmseg.lm cimport trigram
from lmseg.lm.trigram cimport LanguageModel
from lmseg.morphology.grammar cimport Grammar, Reading
from lmseg.morphology.printer cimport Printer
from lmseg.segmenter.features cimport WordType
from lmseg.segmenter.lattice cimport Lattice
from lmseg.segmenter.scorer cimport Scorer
from lmseg.segmenter.shortlist cimport Shortlist
from lmseg.text cimport scanner as kinds
from lmseg.text.hashing cimport u64
from lmseg.text.scanner cimport Scanner


@cython.final
cdef class Passage:
    cdef readonly str text
    cdef readonly bint pretokenized
    cdef readonly list words, readings
    cdef readonly dict rivals, doubts
    cdef int64_t[::1] starts, ends

    cpdef tuple span(self, Py_ssize_t token)

    @cython.locals(other=Passage)
    cpdef Passage read_as(self, list readings)

    cpdef bint is_glued(self, Py_ssize_t token) except -1

    @cython.locals(reading=Reading, in_line=bint, parts=list)
    cpdef str render(self, Printer printer)


@cython.final
cdef class TypeCache:
    cdef u64[::1] keys
    cdef list words
    cdef Py_ssize_t mask, count, load

    @cython.locals(slot=Py_ssize_t)
    cdef Py_ssize_t slot(self, u64 key) except -1

    cdef void add(self, u64 key, WordType word)

    @cython.locals(larger=TypeCache, word=WordType)
    cdef TypeCache grown(self)


@cython.final
cdef class Decoder:
    cdef readonly Scorer scorer
    cdef readonly Grammar grammar
    cdef public Py_ssize_t capacity
    cdef bint keep_marks
    cdef Scanner scanner
    cdef Shortlist shortlist
    cdef Lattice lattice
    cdef TypeCache cache

    @cython.locals(passage=Passage, word=WordType, found=WordType, kind=int)
    cpdef Passage look_up(self, str text, list protected, bint pretokenized)

    @cython.locals(word=WordType, reading=Reading, source=str, cut=Py_ssize_t, marked=bint)
    cdef WordType _learn(self, str text, Py_ssize_t token)

    @cython.locals(reading=Reading, token=Py_ssize_t)
    cpdef Passage decode(self, str text, list protected, bint pretokenized, bint weigh)

    cpdef Lattice whole_lattice(self, Passage passage)

    @cython.locals(reading=Reading, first=Py_ssize_t, needed=int, state=int64_t)
    cpdef int64_t state_before(self, Passage passage, Py_ssize_t token) except -1

    @cython.locals(word=WordType)
    cdef Py_ssize_t _fill_shortlist(self, Passage passage, Py_ssize_t token, bint weigh) except -1

    cdef Py_ssize_t _search(self, Passage passage, Py_ssize_t token, bint weigh, bint to_end) except -1
