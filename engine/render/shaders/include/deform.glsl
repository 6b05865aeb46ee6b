// Morph targets and skins, for <instance>. The layout of a pose is that of pose.Piece.Data.
uniform samplerBuffer g_Poses;  // of the instances, one after another
uniform samplerBuffer g_Morphs; // for each target and vertex, the offsets of the position and of the normal
uniform ivec2 g_Deform;         // the rows of a pose, and the vertices of the mesh
in vec4 in_SkinJoints;
in vec4 in_SkinWeights;

struct Deform {
    vec3 offset, normalOffset;
    vec4 x, y, z; // the rows of the matrix that follows them
};

vec4 poseRow(int row) { return texelFetch(g_Poses, gl_InstanceID * g_Deform.x + row); }

Deform readDeform() {
    Deform d = Deform(vec3(0.0), vec3(0.0), vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0));
    int rows = int(poseRow(0).x), first = int(poseRow(0).y);
    for (int i = 1; i < first; i++) {
        float weight = poseRow(i).x;
        if (weight == 0.0) continue;
        int at = 2 * ((i - 1) * g_Deform.y + gl_VertexID);
        d.offset += weight * texelFetch(g_Morphs, at).xyz;
        d.normalOffset += weight * texelFetch(g_Morphs, at + 1).xyz;
    }
    if (rows == 0 || in_SkinWeights == vec4(0.0)) return d;

    mat3x4 sum = mat3x4(0.0);
    vec4 turn = vec4(0.0), shift = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        float weight = in_SkinWeights[i];
        if (weight == 0.0) continue;
        int joint = first + rows * int(in_SkinJoints[i]);
        sum += weight * mat3x4(poseRow(joint), poseRow(joint + 1), poseRow(joint + 2));
        if (rows == 3) continue;
        vec4 each = poseRow(joint + 3);
        if (dot(each, turn) < 0.0) weight = -weight;
        turn += weight * each, shift += weight * poseRow(joint + 4);
    }
    if (rows != 3) {
        float unit = 1.0 / max(length(turn), 1e-9);
        turn *= unit, shift *= unit;
        mat4x3 columns = transpose(sum);
        for (int i = 0; i < 4; i++) columns[i] += 2.0 * cross(turn.xyz, cross(turn.xyz, columns[i]) + turn.w * columns[i]);
        columns[3] += 2.0 * (turn.w * shift.xyz - shift.w * turn.xyz + cross(turn.xyz, shift.xyz));
        sum = transpose(columns);
    }
    d.x = sum[0], d.y = sum[1], d.z = sum[2];
    return d;
}

Deform knownDeform;
bool deformIsKnown = false;

Deform deform() {
    if (!deformIsKnown) knownDeform = readDeform();
    deformIsKnown = true;
    return knownDeform;
}
