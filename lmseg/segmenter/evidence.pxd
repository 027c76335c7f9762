cimport cython

from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet
from lmseg.text.hashing cimport u64


cpdef unsigned int word_key(u64 text_key) noexcept


@cython.final
cdef class Evidence:
    cdef const unsigned int[::1] cells
    cdef int shift

    @cython.locals(key=cython.uint, wanted=cython.uint, level=cython.uint, difference=cython.uint, start=Py_ssize_t)
    cpdef int level(self, u64 text_key) noexcept


@cython.final
cdef class Probes:
    cdef int count
    cdef u64[::1] heads, tails, powers
    cdef unsigned char[::1] levels

    cdef void look_up(self, Evidence evidence, u64 free, u64 free_power, u64 bound, u64 bound_power) noexcept
