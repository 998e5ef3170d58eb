const port = process.env.LOCKER_PORT ?? 3000;

require("node:http").createServer((_, reply) => reply.end("locked")).listen(port);
