cimport cython
from libc.stdint cimport int64_t

from lmseg.text cimport alphabet as classes
from lmseg.text.alphabet cimport Alphabet
from lmseg.text.hashing cimport u64

cdef int WORD, CLITICS, MARKS, LITERAL, BREAK, LONGEST_CLITICS
cdef u64 MASK, PRIME


@cython.final
cdef class Scanner:
    cdef Alphabet alphabet
    cdef frozenset clitics
    cdef bint pretokenized
    cdef Py_ssize_t count
    cdef int64_t[::1] starts, ends
    cdef u64[::1] keys
    cdef unsigned char[::1] kinds

    cdef void _reserve(self, Py_ssize_t size)

    @cython.locals(position=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t)
    cdef void scan(self, str text, list protected, bint pretokenized)

    cdef void _scan_span(self, str text, Py_ssize_t position, Py_ssize_t limit)
    cdef Py_ssize_t _scan_word(self, str text, Py_ssize_t start, Py_ssize_t limit) except -1
    cdef bint _are_clitics(self, str text, Py_ssize_t start, Py_ssize_t end) except -1

    @cython.locals(end=Py_ssize_t)
    cdef Py_ssize_t _literal_end(self, str text, Py_ssize_t start, Py_ssize_t limit) except -1

    @cython.locals(key=u64)
    cdef Py_ssize_t _add(self, str text, Py_ssize_t start, Py_ssize_t end, int kind) except -1

    @cython.locals(length=Py_ssize_t)
    cdef Py_ssize_t arabic_length(self, str token) except -1
