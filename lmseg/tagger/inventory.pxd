cimport cython

from lmseg.tagger.describe cimport Describer
from lmseg.tagger.guide cimport Guide
from lmseg.tagger.lexicon cimport Lexicon
from lmseg.tagger.rules cimport RuleSet
from lmseg.tagger.sheet cimport Context, Sheet

cdef int SURE


@cython.final
cdef class Inventory:
    cdef readonly Describer describer
    cdef readonly Sheet sheet
    cdef readonly Context context
    cdef Guide guesser
    cdef RuleSet rules
    cdef list lexicons
    cdef dict rows, attached_rows
    cdef Py_ssize_t blank
    cdef int first_guess
    cdef int[::1] heads
    cdef unsigned int[::1] guess_cells

    @cython.locals(rows=dict, row=Py_ssize_t, lexicon=Lexicon)
    cpdef Py_ssize_t row(self, str form, bint attached) except -1

    @cython.locals(first=Py_ssize_t, head=int)
    cdef void _guess(self, Guide guesser)
