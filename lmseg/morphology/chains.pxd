cimport cython

from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet
from lmseg.text.hashing cimport u64


@cython.final
cdef class Rewrite:
    cdef readonly str name, written, ending
    cdef readonly bint fused
    cdef readonly list stems, after, before
    cdef int last
    cdef u64 key, ending_key


@cython.final
cdef class Chain:
    cdef readonly int index, hosts, length, size
    cdef readonly tuple affixes
    cdef readonly object innermost
    cdef readonly str surface, name, stem_starts
    cdef readonly bint listed, inflected, feminine
    cdef public bint allowed
    cdef public list rewrites
    cdef bytes vowels
    cdef u64 key, spelt_key, inner_key, inflection_key, clitic_key
    cdef u64 base_key, base_power, bound_key, bound_power
