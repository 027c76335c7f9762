cimport cython

from lmseg.lm.index cimport KeyIndex
from lmseg.morphology.chains cimport Chain
from lmseg.morphology.grammar cimport Reading
from lmseg.segmenter.decoder cimport Decoder
from lmseg.segmenter.evidence cimport Evidence, Probes
from lmseg.segmenter.features cimport Features, WordType
from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Spelling
from lmseg.text.hashing cimport u64

cdef Py_ssize_t WIDTH, COARSE, FINE, STEM, CONJUNCTION, FORMAL, GENRE, STYLE, JOINING, PREFIXES
cdef u64 MASK, RECENT


@cython.final
cdef class WordTypes:
    cdef readonly list letters
    cdef readonly object table
    cdef dict rows
    cdef u64[::1] recent
    cdef unsigned int[::1] cells
    cdef const unsigned short[::1] clusters
    cdef Py_ssize_t position
    cdef Features features
    cdef Decoder decoder
    cdef Probes probes
    cdef KeyIndex index

    @cython.locals(place=Py_ssize_t)
    cdef Py_ssize_t find(self, u64 key) except -1

    @cython.locals(cluster=int)
    cdef void _classify(self, Py_ssize_t start)

    @cython.locals(start=Py_ssize_t, size=Py_ssize_t, word=WordType, reading=Reading, prefix=Chain, joined=bint)
    cpdef Py_ssize_t add(self, str letters) except -1

    cdef WordType _analyse(self, str letters)
    cdef void _put(self, u64 first, u64 second)

    @cython.locals(key=u64, position=Py_ssize_t)
    cdef u64 _slice(self, str letters, Py_ssize_t start, Py_ssize_t end) except? 0

    @cython.locals(key=u64, code=u64)
    cdef u64 _pattern(self, str letters, Py_ssize_t start, Py_ssize_t end) except? 0

    @cython.locals(evidence=Evidence, power=u64, key=u64, bare=int, level=int)
    cdef u64 _usage(self, Reading reading) except? 0
