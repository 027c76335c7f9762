cimport cython

from lmseg.lm.index cimport KeyIndex
from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet
from lmseg.text.hashing cimport u64


cpdef unsigned int word_key(u64 text_key) noexcept


@cython.final
cdef class Evidence:
    cdef KeyIndex index
    cdef const unsigned char[::1] levels

    cpdef int level(self, u64 text_key) except -1


@cython.final
cdef class Probes:
    cdef int count
    cdef u64[::1] heads, tails, powers

    cdef u64 filled(self, int probe, u64 key, u64 power) except? 0
