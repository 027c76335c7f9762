cimport cython

from lmseg.tagger.bases cimport Base
from lmseg.tagger.guide cimport Guide
from lmseg.tagger.rules cimport RuleSet
from lmseg.tagger.sheet cimport Conditions, Context, Sheet

cdef int RULES, MEMORY, CERTAIN, UNSET


@cython.final
cdef class Layer:
    cdef readonly str name
    cdef readonly list labels
    cdef readonly int number, column, head, learnt, none
    cdef int first_rule, end_rule, first_need, first_choice, end_choice
    cdef unsigned int[::1] cells
    cdef int[::1] outcomes, vetoes
    cdef public Base known, unknown, exceptions, known_fixes, unknown_fixes


@cython.final
cdef class Decider:
    cdef readonly list layers
    cdef readonly RuleSet rules
    cdef readonly Sheet sheet
    cdef readonly Context context
    cdef public Guide tag_guide, feature_guide
    cdef public object watcher
    cdef int method, seen_slot, transient
    cdef unsigned int none
    cdef Py_ssize_t scored
    cdef short[::1] labels
    cdef unsigned int[::1] rule_cells, margin_cells

    @cython.locals(place=Py_ssize_t)
    cpdef void begin(self, Py_ssize_t count)

    cpdef void give(self, Py_ssize_t token, Py_ssize_t layer, int label)
    cpdef int label(self, Py_ssize_t token, Py_ssize_t layer) except -2
    cpdef void decide(self, bint with_features)

    @cython.locals(layer=Layer, label=int, place=Py_ssize_t)
    cdef void _sweep(self, Py_ssize_t first, Py_ssize_t end)

    @cython.locals(rule=int, label=int, fixes=Base)
    cdef int _decide(self, Layer layer) except -1

    cpdef bint is_known(self) except -1
    cpdef Base fixes(self, Layer layer)

    @cython.locals(place=Py_ssize_t)
    cpdef bint is_barred(self, Layer layer, int label) except -1

    cpdef bint is_exception(self, Layer layer) except -1

    @cython.locals(guide=Guide)
    cpdef Base base(self, Layer layer)

    @cython.locals(base=Base)
    cdef int _recall(self, Layer layer) except -2
