cimport cython

from lmseg.text cimport scanner as kinds
from lmseg.text.alphabet cimport Alphabet
from lmseg.text.scanner cimport Scanner

cdef int WORD, NUMBER, SYMBOL, EDGE, FULL_STOP, STOP, ELLIPSIS, PAUSE, COLON
cdef int OPENING_BRACKET, CLOSING_BRACKET, OPENING_QUOTE, CLOSING_QUOTE, QUOTE, BULLET


@cython.final
cdef class Tokens:
    cdef Alphabet alphabet
    cdef Scanner scanner
    cdef str text
    cdef Py_ssize_t count
    cdef unsigned char[::1] roles
    cdef dict marks

    cdef void read(self, str text, list protected)

    @cython.locals(source=str, first=Py_UCS4, last=Py_UCS4, role=int)
    cdef int _find_role(self, Py_ssize_t token) except -1

    cdef int role(self, Py_ssize_t token) except -1
    cdef Py_ssize_t start(self, Py_ssize_t token) except -1
    cdef Py_ssize_t end(self, Py_ssize_t token) except -1
    cdef bint is_blank(self, Py_ssize_t token) except -1
    cdef bint is_joined(self, Py_ssize_t token) except -1

    @cython.locals(position=Py_ssize_t, limit=Py_ssize_t)
    cdef Py_ssize_t _seam(self, Py_ssize_t token) except -1

    @cython.locals(end=Py_ssize_t)
    cdef Py_ssize_t end_before(self, Py_ssize_t token) except -1

    @cython.locals(start=Py_ssize_t, end=Py_ssize_t)
    cdef tuple span(self, Py_ssize_t first, Py_ssize_t following)

    cdef str source(self, Py_ssize_t token)
    cpdef str plain(self, str word)
    cdef str word(self, Py_ssize_t token)
