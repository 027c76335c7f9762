cimport cython
from libc.stdint cimport int64_t

from lmseg.morphology.chains cimport Chain, Rewrite
from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet, Spelling
from lmseg.text.hashing cimport u64

cdef int LONGEST_WORD, LONGEST_STEM
cdef u64 MASK


@cython.final
cdef class Reading:
    cdef readonly Spelling word
    cdef readonly Chain prefix, suffix
    cdef readonly Rewrite rewrite
    cdef readonly bint literal
    cdef readonly u64 stem_key
    cdef readonly int stem_length, stem_id
    cdef readonly int64_t score, alone
    cdef readonly Reading rival
    cdef str printed
    cdef object printer

    cpdef str written_stem(self)
    cpdef str stem(self)


@cython.final
cdef class Node:
    cdef str letters
    cdef list children, chains

    cdef Node child(self, int code)

    @cython.locals(node=Node, child=Node)
    cdef void insert(self, str path, Chain chain)

    @cython.locals(node=Node, found=list)
    cdef list matches(self, str letters, Py_ssize_t position, int step)


@cython.final
cdef class Grammar:
    cdef readonly dict rules, clitic_chains
    cdef readonly Alphabet alphabet
    cdef readonly list prefixes, suffixes, rewrites
    cdef readonly str article
    cdef str closing_letters, suffix_letters, short_stems
    cdef Node prefix_trie, suffix_trie
    cdef u64[::1] hashes, powers

    @cython.locals(reading=Reading)
    cpdef Reading whole(self, Spelling word)

    @cython.locals(reading=Reading, word=Spelling)
    cpdef Reading literal(self, str clitics, str token)

    @cython.locals(prefix=Chain, suffix=Chain, found=list, suffixes=list)
    cpdef list readings(self, Spelling word, bint unfiltered)

    @cython.locals(rewrite=Rewrite, reading=Reading, plain=bint, size=Py_ssize_t)
    cdef void _add_readings(self, Spelling word, Chain prefix, Chain suffix, bint unfiltered, list found)

    @cython.locals(last=Py_UCS4)
    cdef bint _is_stem(self, str letters, Chain prefix, Chain suffix, bint unfiltered) except -1

    @cython.locals(reading=Reading, shifted=u64)
    cdef Reading _reading(self, Spelling word, Chain prefix, Chain suffix, Py_ssize_t end)


cdef bint _fits(Rewrite rewrite, str letters, Chain prefix, Py_ssize_t end) except -1
