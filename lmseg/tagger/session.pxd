cimport cython

from lmseg.segmenter.passage cimport Passage
from lmseg.segmenter.views cimport Viewer
from lmseg.tagger.tagger cimport Analysis, Tagger
from lmseg.text.buffer cimport Buffer


@cython.final
cdef class Session:
    cdef readonly Tagger tagger
    cdef readonly object tagset
    cdef readonly bint is_plain, is_universal
    cdef Viewer viewer

    cdef str _name(self, Analysis analysis, str form)

    @cython.locals(forms=list, analyses=list, analysis=Analysis, form=str, output=Buffer, in_line=bint)
    cpdef str text(self, Passage passage, list ends, bint with_features)

    cpdef token(self, str text, str form, start, end, Analysis analysis)

    @cython.locals(forms=list, analyses=list, place=Py_ssize_t)
    cpdef list words(self, Passage passage, list ends, str source, Py_ssize_t offset)
