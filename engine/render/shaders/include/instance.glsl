// For vertex shaders: where an instance stands.

#include <globals>

in vec4 in_Row0; // the rows of the matrix from the mesh into the world
in vec4 in_Row1;
in vec4 in_Row2;

vec3 placeVector(vec3 v) { return v * mat3(in_Row0.xyz, in_Row1.xyz, in_Row2.xyz); }

// placePoint's result is relative to g_Origin.
vec3 placePoint(vec3 p) { return placeVector(p) + (vec3(in_Row0.w, in_Row1.w, in_Row2.w) - g_Origin); }

// handedness is -1 for an instance that is mirrored.
float handedness() { return dot(in_Row0.xyz, cross(in_Row1.xyz, in_Row2.xyz)) < 0.0 ? -1.0 : 1.0; }

// The cofactors carry a normal through any scale, zero included; a mirror turns them round.
vec3 placeNormal(vec3 n) {
    vec3 size = abs(in_Row0.xyz) + abs(in_Row1.xyz) + abs(in_Row2.xyz);
    float unit = 1.0 / max(size.x + size.y + size.z, 1e-30);
    vec3 x = in_Row0.xyz * unit, y = in_Row1.xyz * unit, z = in_Row2.xyz * unit;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    n = n * cofactors;
    return n * inversesqrt(max(dot(n, n), 1e-36)) * (dot(x, cofactors[0]) < 0.0 ? -1.0 : 1.0);
}
