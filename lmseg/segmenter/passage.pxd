cimport cython
from libc.stdint cimport int64_t

from lmseg.morphology.grammar cimport Reading
from lmseg.morphology.printer cimport Printer
from lmseg.segmenter cimport features
from lmseg.segmenter.cache cimport Texts, TypeCache
from lmseg.segmenter.features cimport WordType
from lmseg.text.buffer cimport Buffer

cdef int REACH


@cython.final
cdef class Passage:
    cdef readonly str text
    cdef readonly bint pretokenized
    cdef readonly list words, readings
    cdef readonly dict rivals, doubts
    cdef TypeCache cache
    cdef Py_ssize_t size
    cdef int64_t[::1] starts, ends
    cdef int[::1] entries

    cpdef tuple span(self, Py_ssize_t token)
    cdef inline bint is_break(self, Py_ssize_t token) except -1
    cdef WordType word(self, Py_ssize_t token)

    @cython.locals(chosen=Reading)
    cdef Reading reading(self, Py_ssize_t token)

    @cython.locals(seen=int, formal=int, step=int, distance=int)
    cpdef int register(self, Py_ssize_t token) except -1

    @cython.locals(token=Py_ssize_t)
    cpdef Passage detach(self)

    @cython.locals(other=Passage)
    cpdef Passage read_as(self, list readings)

    cpdef bint is_glued(self, Py_ssize_t token) except -1

    @cython.locals(reading=Reading, output=Buffer, glued=bint, texts=Texts)
    cpdef str render(self, Printer printer)

    cdef void _render_glued(self, Py_ssize_t token, Printer printer, Buffer output)
