cimport cython

from lmseg.morphology.chains cimport Chain
from lmseg.morphology.grammar cimport Grammar
from lmseg.segmenter.evidence cimport Evidence, Probes
from lmseg.spelling cimport forms
from lmseg.spelling.forms cimport Form, Slot
from lmseg.spelling.weights cimport Weights
from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64

cdef u64 MASK, EDGE
cdef double COMMON, GUESS, UNSEEN
cdef bytes WINDOWS


@cython.final
cdef class WordModel:
    cdef Grammar grammar
    cdef Evidence table
    cdef Weights weights
    cdef Probes related
    cdef bytes shifts
    cdef str pattern_letters
    cdef double[::1] amounts, counts
    cdef u64[::1] hashes, patterns
    cdef int attested

    @cython.locals(total=double, choice=int)
    cdef double count(self, u64 key, int size) except -1

    @cython.locals(common=bint, choice=int)
    cdef void weigh(self, Form form, Slot slot, int unseen)

    @cython.locals(letters=str, code=u64, shown=u64, ends=u64, cuts=u64, chain=Chain, start=int, length=int, last=int, one=u64)
    cdef void guess(self, Form form, Slot slot)

    cdef inline u64 _slice(self, u64[::1] hashes, Py_ssize_t start, Py_ssize_t end) except? 0

    @cython.locals(window=int, start=Py_ssize_t, end=Py_ssize_t, edges=int)
    cdef void _describe_letters(self, str letters, Py_ssize_t position)

    @cython.locals(end=int, place=int)
    cdef void _describe_stems(self, Slot slot, int start, u64 ends, int length)

    @cython.locals(probe=int, verdict=u64, choice=int, count=double, total=double)
    cdef void _describe_related(self, Slot slot, int start, int length)
