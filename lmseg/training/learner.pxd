cimport cython
from libc.stdint cimport int64_t
from libc cimport math

from lmseg.lm cimport trigram
from lmseg.lm.trigram cimport LanguageModel
from lmseg.morphology.grammar cimport Reading
from lmseg.segmenter cimport features as templates
from lmseg.segmenter.features cimport Features, WordType
from lmseg.segmenter.morphemes cimport Morphemes
from lmseg.text cimport hashing

cdef int MOST_READINGS, STRIDE
cdef unsigned int DROPOUT
cdef double RATE, LM_RATE, NEGLIGIBLE


@cython.final
cdef class Example:
    cdef public WordType word, before, after
    cdef public list readings
    cdef public bytes allowed
    cdef public Reading chosen
    cdef public double weight
    cdef public int fold, register
    cdef public Py_ssize_t offset

    cpdef bint teaches(self) except -1


@cython.final
cdef class Learner:
    cdef list folds
    cdef public float[::1] table
    cdef float[::1] lm_scores
    cdef unsigned int[::1] found
    cdef int[::1] counts
    cdef double[::1] shares
    cdef Py_ssize_t lm_size, steps
    cdef public double lm_weight
    cdef double lm_squares, limit

    @cython.locals(example=Example, following=Example, reading=Reading, state=int64_t, total=int64_t)
    cpdef score_in_context(self, list sentence, Morphemes morphemes, bint whole)

    @cython.locals(features=Features)
    cdef int64_t _walk(self, Morphemes morphemes, int fold, Reading reading, int64_t state) except? -1

    @cython.locals(features=Features, reading=Reading, total=double)
    cdef void _score(self, Example example, int skipped)

    @cython.locals(total=double, slot=Py_ssize_t)
    cdef double _collect(self, Features features, Py_ssize_t row, int skipped) except? -1

    @cython.locals(best=Py_ssize_t)
    cpdef choose(self, Example example)

    @cython.locals(example=Example, loss=double, dropped=bint)
    cpdef double learn(self, list examples) except? -1

    @cython.locals(top=double, total=double, right=double, gradient=double, lm_gradient=double)
    cdef double _update(self, Example example) except? -1

    @cython.locals(slot=Py_ssize_t, weight=double)
    cdef void _step(self, Py_ssize_t row, double gradient)
