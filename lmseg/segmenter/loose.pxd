cimport cython

from lmseg.segmenter cimport cache as entries
from lmseg.segmenter.features cimport WordType
from lmseg.segmenter.passage cimport Passage
from lmseg.segmenter.scorer cimport Scorer
from lmseg.text.alphabet cimport Spelling
from lmseg.text.hashing cimport u64

cdef u64 MASK
cdef int NEVER, POSSIBLE, LIKELY, CLEAR, REACH


cdef class Respeller:
    cdef Scorer scorer
    cdef object open_speller, speller
    cdef str dotted, undotted

    cpdef object opened(self)

    @cython.locals(word=WordType)
    cdef WordType word_type(self, Spelling spelling)

    @cython.locals(twin=u64)
    cdef int lean(self, WordType word, str letters) except? -1

    cdef str with_dots(self, str letters)

    @cython.locals(word=WordType, dots=bint, lean=int, left=Py_ssize_t, right=Py_ssize_t, token=Py_ssize_t, found=dict)
    cdef dict standard(self, Passage passage, Py_ssize_t first, Py_ssize_t end)
