cimport cython

from lmseg.sentences cimport tokens as roles
from lmseg.sentences.tokens cimport Tokens

cdef int MOST_LETTERS


@cython.final
cdef class Abbreviations:
    cdef Tokens tokens
    cdef frozenset leading, units, trailing, letters, ordinals, conjunctions, opening, continuing

    cdef bint continues(self, Py_ssize_t token) except -1
    cdef bint opens(self, Py_ssize_t token) except -1
    cdef bint surely_opens(self, Py_ssize_t token) except -1
    cdef bint keeps_open(self, Py_ssize_t stop, Py_ssize_t following) except -1

    @cython.locals(last=Py_UCS4)
    cdef bint _is_quantity(self, Py_ssize_t token) except -1

    cdef bint _is_letter(self, str word) except -1
    cdef bint _is_link(self, Py_ssize_t stop) except -1
    cdef str _with_letters_before(self, Py_ssize_t token, str word)
