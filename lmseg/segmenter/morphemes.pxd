cimport cython
from libc.stdint cimport int64_t

from lmseg.lm.trigram cimport LanguageModel
from lmseg.morphology.chains cimport Chain
from lmseg.morphology.grammar cimport Grammar, Reading
from lmseg.text.alphabet cimport Alphabet

cdef int ROW

cpdef str stem_token(Reading reading, Alphabet alphabet)
cpdef list tokens_of(Reading reading, Alphabet alphabet)


@cython.final
cdef class Morphemes:
    cdef Alphabet alphabet
    cdef readonly LanguageModel lm
    cdef int[::1] prefix_ids, suffix_ids

    @cython.locals(chain=Chain)
    cdef object _ids(self, list chains, bint is_prefix)

    cpdef int stem_id(self, Reading reading) except -1

    @cython.locals(total=int64_t, row=Py_ssize_t, lm=LanguageModel)
    cpdef int64_t walk(self, Reading reading, int64_t state) except? -1
