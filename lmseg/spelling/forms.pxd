cimport cython

from lmseg.morphology cimport grammar as limits
from lmseg.morphology.grammar cimport Grammar
from lmseg.text cimport hashing
from lmseg.text cimport scanner as kinds
from lmseg.text.alphabet cimport Alphabet, Spelling
from lmseg.text.hashing cimport u64
from lmseg.text.scanner cimport Scanner

cdef int PLAIN, STOP, GOVERNED, GOVERNOR, CODES, MOST_PROCLITIC


@cython.final
cdef class Slot:
    cdef readonly u64 key
    cdef u64 costs
    cdef readonly Slot next
    cdef float doubt
    cdef readonly unsigned char position, typed, first, size
    cdef unsigned char allowed, best, attested, support


@cython.final
cdef class Form:
    cdef readonly Slot slots
    cdef readonly str letters, typed
    cdef readonly u64 key
    cdef u64 bare, core, opening, ending, outline, kind
    cdef int role, bare_length
    cdef bint kept, weighed


@cython.final
cdef class Reader:
    cdef readonly Alphabet alphabet
    cdef readonly object sets
    cdef public Form edge
    cdef readonly dict cache, governors
    cdef public Py_ssize_t capacity
    cdef Scanner scanner
    cdef str article, letters
    cdef dict never_carries, collapsing, roles
    cdef tuple conjunctions
    cdef set kept
    cdef frozenset clitics
    cdef unsigned char[::1] numbers, firsts, sizes, final

    @cython.locals(form=Form, forms=list)
    cpdef list read(self, str text, list protected)

    @cython.locals(form=Form)
    cdef Form _form(self, str source, int kind)

    @cython.locals(form=Form, letters=str, bare=str, definite=bint, code=int, cut=Py_ssize_t, position=Py_ssize_t)
    cdef Form word_form(self, Spelling word)

    @cython.locals(slot=Slot, first=int, choice=int)
    cdef void _add_slot(self, Form form, Spelling word, Py_ssize_t position, int code)


cpdef u64 slot_key(u64 word_key, Py_ssize_t position) noexcept
