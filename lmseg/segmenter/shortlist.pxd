cimport cython
from libc cimport math
from libc.stdint cimport int64_t

from lmseg.morphology.grammar cimport Reading
from lmseg.segmenter cimport features
from lmseg.segmenter.features cimport WordType
from lmseg.segmenter.scorer cimport Scorer


@cython.final
cdef class Shortlist:
    cdef Scorer scorer
    cdef int64_t margin
    cdef list readings
    cdef int64_t[::1] scores
    cdef Py_ssize_t count
    cdef double doubt

    @cython.locals(word=WordType, before=WordType, after=WordType, reading=Reading, contested=bint, register=int)
    cdef void fill(self, list words, Py_ssize_t token, bint weigh)

    cdef void _append(self, Reading reading, int64_t score)

    @cython.locals(reading=Reading)
    cdef int64_t _estimate(self, Py_ssize_t place) except? -1

    @cython.locals(best=int64_t, behind=int64_t, share=double, kept=double, lost=double, count=Py_ssize_t)
    cdef void _prune(self, bint weigh)
