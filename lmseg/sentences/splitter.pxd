cimport cython

from lmseg.sentences cimport tokens as roles
from lmseg.sentences.abbreviations cimport Abbreviations
from lmseg.sentences.tokens cimport Tokens

cdef Py_ssize_t CLAUSE, SHORT


@cython.final
cdef class Splitter:
    cdef readonly Tokens tokens
    cdef Abbreviations abbreviations
    cdef list found
    cdef Py_ssize_t first, words, item
    cdef bint quoting

    cpdef list spans(self, str text, list protected)
    cdef Py_ssize_t _begin_line(self, Py_ssize_t token) except -1
    cdef void _cut(self, Py_ssize_t token)
    cdef Py_ssize_t _step(self, Py_ssize_t token) except -1

    @cython.locals(number=Py_ssize_t, due=bint)
    cdef bint _numbers_item(self, Py_ssize_t token) except -1

    cdef bint _is_apostrophe(self, Py_ssize_t token) except -1

    @cython.locals(left=bint, right=bint, after=int)
    cdef bint _closes_quotation(self, Py_ssize_t token) except -1

    @cython.locals(closer=Py_ssize_t, words=Py_ssize_t, full_stops=Py_ssize_t, stands_alone=bint, ends=bint)
    cdef Py_ssize_t _enclosure(self, Py_ssize_t opener, int closing) except -1

    @cython.locals(following=Py_ssize_t, last=Py_ssize_t, closed=bint)
    cdef Py_ssize_t _stop(self, Py_ssize_t stop) except -1

    cdef bint _is_footnote(self, Py_ssize_t token) except -1
    cdef bint _trails(self, Py_ssize_t token) except -1
    cdef bint _ends(self, Py_ssize_t stop, Py_ssize_t following, bint quoted) except -1
