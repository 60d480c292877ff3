#version 300 es

uniform mat4 modelViewProjection;
in vec3 position;
in vec2 texCoord;
out vec2 uv;

void main()
{
    gl_Position = modelViewProjection * vec4(position, 1.0);
    uv = texCoord;
}
