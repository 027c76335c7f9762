cimport cython

from lmseg.spelling.counts cimport Counts
from lmseg.spelling.forms cimport Form, Slot
from lmseg.spelling.guess cimport Guesser
from lmseg.spelling.weights cimport Weights
from lmseg.text cimport hashing

cdef double COMMON, GUESS, TRACE, UNSEEN


@cython.final
cdef class WordModel:
    cdef Guesser guesser
    cdef Counts counts
    cdef Weights weights

    @cython.locals(slot=Slot, first=int, last=int)
    cdef void weigh(self, Form form, double unseen)

    @cython.locals(common=bint, choice=int, prior=double, seen=double)
    cdef void _weigh_slot(self, Form form, Slot slot, double unseen)
