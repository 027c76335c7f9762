cimport cython

from lmseg.morphology.grammar cimport Reading
from lmseg.morphology.printer cimport Printer
from lmseg.segmenter.features cimport WordType
from lmseg.text.buffer cimport Buffer
from lmseg.text.hashing cimport u64

cdef int CONTESTED, SUSPECT


@cython.final
cdef class Texts:
    cdef Buffer codes, ends

    cdef void copy(self, Py_ssize_t number, Buffer output)


@cython.final
cdef class TypeCache:
    cdef list words
    cdef u64[::1] slots
    cdef Py_ssize_t mask, load
    cdef u64 fetched
    cdef dict texts

    @cython.locals(slot=Py_ssize_t)
    cdef inline Py_ssize_t _slot(self, u64 key) except -1

    cdef int entry(self, u64 key) except -1
    cdef void fetch(self, u64 key)

    @cython.locals(reading=Reading, entry=int)
    cdef int add(self, u64 key, WordType word, Py_ssize_t length) except -1

    @cython.locals(position=Py_ssize_t, size=Py_ssize_t)
    cdef void _grow(self)

    @cython.locals(word=WordType, texts=Texts)
    cdef Texts printed_by(self, Printer printer)
