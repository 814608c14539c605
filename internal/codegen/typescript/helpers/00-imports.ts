// The files of this folder are checked as the one file that they become. Their numbers give its order.

// helper: AsyncResource
import { AsyncResource } from "node:async_hooks";

// helper: crypto
import * as crypto from "node:crypto";

// helper: fs
import * as fs from "node:fs";

// helper: os
import * as os from "node:os";

// helper: path
import * as path from "node:path";

// helper: pulumi
import * as pulumi from "@pulumi/pulumi";
