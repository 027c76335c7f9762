cimport cython
from libc.stdint cimport int64_t

from lmseg.lm.index cimport KeyIndex
from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64

cdef int64_t BLANK, RECENT, WORD_BITS, WORD_MASK


cdef class LanguageModel:
    cdef public int order, unknown, end
    cdef public bint lee_tokens
    cdef public int64_t state, start

    cpdef int word_id(self, str token) except -1
    cpdef int64_t score(self, int64_t state, int word) except? -1
    cpdef forget(self)


cdef class Trigram(LanguageModel):
    cdef KeyIndex index
    cdef Py_ssize_t size
    cdef int64_t[::1] recent
    cdef const unsigned char[::1] origins, levels
    cdef const unsigned int[::1] checks, first_bigram, bigram_words, first_trigram, trigram_words
    cdef const short[::1] unigram_scores, unigram_backoffs, bigram_scores, bigram_backoffs, trigram_scores

    cpdef int word_id(self, str token) except -1

    @cython.locals(key=u64, position=Py_ssize_t)
    cpdef int find(self, u64 text_key) except -1

    cpdef int origin(self, u64 text_key) except -1

    @cython.locals(last=int64_t, history=int64_t, bigram=int64_t, trigram=int64_t, score=int64_t, low=int64_t, high=int64_t)
    cdef int64_t _look_up(self, int64_t state, int word) except? -1

    @cython.locals(slot=Py_ssize_t)
    cpdef int64_t score(self, int64_t state, int word) except? -1

    @cython.locals(least=int64_t, bound=int64_t, guess=int64_t, found=int64_t)
    cdef int64_t _search(self, bint trigrams, int64_t low, int64_t high, int64_t word) except -2
