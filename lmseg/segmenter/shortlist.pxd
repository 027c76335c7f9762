cimport cython
from libc cimport math
from libc.stdint cimport int64_t

from lmseg.morphology.grammar cimport Reading
from lmseg.segmenter.features cimport WordType
from lmseg.segmenter.passage cimport Passage
from lmseg.segmenter.scorer cimport Scorer


@cython.final
cdef class Shortlist:
    cdef Scorer scorer
    cdef int64_t margin
    cdef list readings
    cdef int64_t[::1] scores
    cdef Py_ssize_t count

    @cython.locals(word=WordType, before=WordType, after=WordType, reading=Reading, register=int, lost=double)
    cdef Py_ssize_t fill(self, Passage passage, Py_ssize_t token, bint weigh) except -1

    cdef void _append(self, Reading reading, int64_t score)

    @cython.locals(reading=Reading)
    cdef int64_t _estimate(self, Py_ssize_t place) except? -1

    @cython.locals(best=int64_t, behind=int64_t, share=double, kept=double, lost=double, count=Py_ssize_t)
    cdef double _prune(self, bint weigh) except -1
