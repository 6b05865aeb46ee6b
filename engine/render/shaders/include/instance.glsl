// For vertex shaders: where an instance stands, and how a pose deforms its mesh.
#include <globals>

in vec4 in_Row0; // the rows of the matrix from the mesh into the world
in vec4 in_Row1;
in vec4 in_Row2;

#ifdef DEFORMED
#include <deform>
#endif

#ifdef CUTAWAY
uniform float plinth_cutaway; // relative to g_Origin
#endif

vec3 placeVector(vec3 v) {
#ifdef DEFORMED
    Deform d = deform();
    v = v * mat3(d.x.xyz, d.y.xyz, d.z.xyz);
#endif
    return v * mat3(in_Row0.xyz, in_Row1.xyz, in_Row2.xyz);
}

// placePoint's result is relative to g_Origin.
vec3 placePoint(vec3 p) {
#ifdef DEFORMED
    Deform d = deform();
    p = vec4(p + d.offset, 1.0) * mat3x4(d.x, d.y, d.z);
#endif
    p = p * mat3(in_Row0.xyz, in_Row1.xyz, in_Row2.xyz) + (vec3(in_Row0.w, in_Row1.w, in_Row2.w) - g_Origin);
#ifdef CUTAWAY
    gl_ClipDistance[0] = plinth_cutaway - p.y;
#endif
    return p;
}

// handedness is -1 for an instance that is mirrored.
float handedness() { return dot(in_Row0.xyz, cross(in_Row1.xyz, in_Row2.xyz)) < 0.0 ? -1.0 : 1.0; }

// The cofactors of three rows carry a normal through any scale, zero included; a mirror turns them round.
vec3 carryNormal(vec3 n, vec3 x, vec3 y, vec3 z) {
    vec3 size = abs(x) + abs(y) + abs(z);
    float unit = 1.0 / max(size.x + size.y + size.z, 1e-30);
    x *= unit, y *= unit, z *= unit;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    n = n * cofactors;
    return n * inversesqrt(max(dot(n, n), 1e-36)) * (dot(x, cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

vec3 placeNormal(vec3 n) {
#ifdef DEFORMED
    Deform d = deform();
    n = carryNormal(n + d.normalOffset, d.x.xyz, d.y.xyz, d.z.xyz);
#endif
    return carryNormal(n, in_Row0.xyz, in_Row1.xyz, in_Row2.xyz);
}
