cimport cython

from lmseg.morphology.chains cimport Chain
from lmseg.morphology.grammar cimport Grammar, Reading
from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet


@cython.final
cdef class Side:
    cdef list cuts
    cdef bint bare
    cdef str inner, text
    cdef Py_ssize_t length


cdef class Printer:
    cdef readonly object scheme
    cdef readonly bint keep_marks
    cdef Alphabet alphabet
    cdef frozenset restored
    cdef list heads, tails
    cdef dict uncut

    @cython.locals(chain=Chain, sides=list, kept=int, side=Side)
    cdef Side _side(self, Reading reading, bint is_prefix)

    cdef str _core(self, Reading reading, Side head, Side tail)
    cpdef str text(self, Reading reading)

    @cython.locals(lead=str, core=str, trail=str)
    cpdef str render(self, Reading reading, str before, str after)

    cpdef list forms(self, Reading reading)
    cpdef list pieces(self, Reading reading)


cdef void _append_cuts(list found, Side side, Py_ssize_t start)
