cimport cython

from lmseg.segmenter cimport loose
from lmseg.segmenter.features cimport WordType
from lmseg.segmenter.loose cimport Respeller
from lmseg.text.alphabet cimport Spelling


cdef class Isolator(Respeller):
    cdef bint fold
    cdef frozenset kept

    @cython.locals(word=WordType)
    cdef WordType word_type(self, Spelling spelling)

    cdef str _folded(self, str letters)
