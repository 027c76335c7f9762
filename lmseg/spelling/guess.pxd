cimport cython

from lmseg.morphology.chains cimport Chain
from lmseg.morphology.grammar cimport Grammar
from lmseg.segmenter.evidence cimport Probes
from lmseg.spelling cimport forms
from lmseg.spelling.counts cimport Counts
from lmseg.spelling.forms cimport Form, Slot
from lmseg.spelling.weights cimport Weights
from lmseg.text cimport hashing
from lmseg.text.hashing cimport u64

cdef u64 MASK, BLANK
cdef bytes WINDOWS


@cython.final
cdef class Guesser:
    cdef Grammar grammar
    cdef Counts counts
    cdef Weights weights
    cdef Probes related, family
    cdef bytes shifts, alefs
    cdef str pattern_letters
    cdef u64 article
    cdef u64[::1] powers, hashes, patterns
    cdef int attested

    @cython.locals(letters=str, code=u64, shown=u64, ends=u64, cuts=u64, chain=Chain, start=int, length=int, last=int, one=u64)
    cdef void guess(self, Form form, Slot slot)

    cdef inline u64 _slice(self, u64[::1] hashes, Py_ssize_t start, Py_ssize_t end) except? 0

    @cython.locals(window=int, start=Py_ssize_t, end=Py_ssize_t, edges=int)
    cdef void _describe_letters(self, str letters, Py_ssize_t position)

    @cython.locals(end=int, place=int)
    cdef void _describe_stems(self, Slot slot, int start, u64 ends, int length)

    @cython.locals(probe=int, verdict=u64, choice=int, count=double, total=double)
    cdef void _describe_related(self, Slot slot, int start, int length)

    @cython.locals(probe=int, profile=u64, definite=int, frequency=int)
    cdef void _describe_family(self, int start, int end)
