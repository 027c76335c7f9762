cimport cython

from lmseg.sentences cimport tokens as roles
from lmseg.sentences.splitter cimport Splitter
from lmseg.sentences.tokens cimport Tokens
from lmseg.sentences.types cimport WordTypes
from lmseg.text cimport hashing
from lmseg.text cimport scanner as kinds
from lmseg.text.buffer cimport Buffer
from lmseg.text.hashing cimport u64

cdef Py_ssize_t LONGEST_WORD, LONGEST_NUMBER


@cython.final
cdef class Transcript:
    cdef Buffer entries
    cdef readonly list sources
    cdef Splitter splitter
    cdef Tokens tokens
    cdef WordTypes types
    cdef bint keep_sources
    cdef list spans
    cdef Py_ssize_t span

    @cython.locals(token=Py_ssize_t)
    cpdef read(self, str text, list protected, bint join_lines)

    cdef bint _ends_document(self, Py_ssize_t token, bint join_lines) except -1
    cdef void _end_document(self, Py_ssize_t token)
    cdef void _add(self, Py_ssize_t row, int mark, Py_ssize_t end)

    @cython.locals(last=Py_ssize_t, following=Py_ssize_t, row=Py_ssize_t)
    cdef Py_ssize_t _add_word(self, Py_ssize_t first, bint join_lines) except -1

    @cython.locals(key=u64, row=Py_ssize_t)
    cdef Py_ssize_t _row(self, Py_ssize_t first, Py_ssize_t last) except -1

    cdef bint _is_conjunction(self, Py_ssize_t token, Py_ssize_t row) except -1

    @cython.locals(source=str, cut=Py_ssize_t)
    cdef str _letters(self, Py_ssize_t token)

    @cython.locals(mark=int, held=Py_ssize_t, cut=Py_ssize_t, end=Py_ssize_t, stopped=bint, broken=bint, last=bint)
    cdef void _add_gap(self, Py_ssize_t row, Py_ssize_t word, Py_ssize_t following)

    @cython.locals(end=Py_ssize_t)
    cdef Py_ssize_t _sentence_end(self, Py_ssize_t start, Py_ssize_t limit) except -1
