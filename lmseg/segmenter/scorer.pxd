cimport cython
from libc.stdint cimport int64_t
from libc cimport math

from lmseg.lm cimport trigram
from lmseg.lm.trigram cimport LanguageModel
from lmseg.morphology.grammar cimport Grammar, Reading
from lmseg.segmenter.features cimport Features, WordType
from lmseg.segmenter.morphemes cimport Morphemes
from lmseg.text.alphabet cimport Spelling

cdef tuple _analysis(Reading reading)


@cython.final
cdef class Scorer:
    cdef readonly Features features
    cdef readonly Grammar grammar
    cdef readonly Morphemes morphemes
    cdef readonly LanguageModel lm
    cdef readonly WordType edge
    cdef readonly bint learnt, hasty
    cdef readonly int64_t lm_weight, margin, nat
    cdef int64_t weight_unit, horizon
    cdef dict fixes
    cdef const signed char[::1] weights
    cdef int64_t[::1] totals

    @cython.locals(total=int64_t)
    cdef int64_t _weight(self) except? -1

    cpdef int64_t context(self, WordType word, Reading reading, WordType before, WordType after, int register) except? -1
    cdef void _score(self, WordType word, Reading reading)

    @cython.locals(word=WordType, reading=Reading, readings=list, top=Py_ssize_t)
    cpdef WordType word_type(self, Spelling spelling)

    @cython.locals(word=WordType, spelling=Spelling, own=dict, model=Reading, last=Reading, reading=Reading)
    cpdef WordType read_as(self, Spelling typed, str standard)

    @cython.locals(reading=Reading, anchored=bint)
    cdef list _plausible(self, list readings)

    @cython.locals(best=Py_ssize_t)
    cdef Py_ssize_t _add_trigram(self, list readings, Py_ssize_t top) except -1

    cdef int64_t _score_alone(self, Reading reading) except? -1

    @cython.locals(last=Reading, behind=int64_t, share=double)
    cdef void _keep_rivals(self, WordType word, list readings, Py_ssize_t best)

    @cython.locals(word=WordType, reading=Reading)
    cpdef WordType literal_type(self, str clitics, str token)
