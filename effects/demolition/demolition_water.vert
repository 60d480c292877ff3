uniform vec3 eye;
in vec3 position;
out vec3 ray;

void main()
{
    gl_Position = modelViewProjection * vec4(position + eye, 1.0);
    ray = position;
}
