// The head of the vertex shaders that the section box cuts.
uniform vec3 sectionLow, sectionHigh;

void cutBySection(vec3 place) {
    gl_ClipDistance[0] = place.x - sectionLow.x;
    gl_ClipDistance[1] = place.y - sectionLow.y;
    gl_ClipDistance[2] = place.z - sectionLow.z;
    gl_ClipDistance[3] = sectionHigh.x - place.x;
    gl_ClipDistance[4] = sectionHigh.y - place.y;
    gl_ClipDistance[5] = sectionHigh.z - place.z;
}
