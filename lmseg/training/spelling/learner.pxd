cimport cython
from libc cimport math

from lmseg.spelling cimport context as gate
from lmseg.spelling.context cimport ContextModel
from lmseg.spelling.forms cimport Form, Slot
from lmseg.spelling.weights cimport Weights
from lmseg.spelling.words cimport WordModel
from lmseg.text.hashing cimport u64



@cython.final
cdef class Learner:
    cdef WordModel words
    cdef Weights weights
    cdef ContextModel context
    cdef float[::1] squares
    cdef double limit

    @cython.locals(form=Form, slot=Slot, wrong=double, total=double)
    cpdef double learn_words(self, list forms, bytes sets, list amounts) except -1

    @cython.locals(form=Form, slot=Slot, earlier=u64, wrong=Py_ssize_t)
    cpdef Py_ssize_t learn_context(self, list forms, bytes sets) except -1

    @cython.locals(weights=Weights, choice=int, feature=int, gradient=double, weight=double, least=double, place=Py_ssize_t)
    cdef void _update(self, int right, double amount, double rate)
