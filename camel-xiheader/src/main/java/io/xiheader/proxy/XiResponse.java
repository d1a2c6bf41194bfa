// SPDX-License-Identifier: Apache-2.0
package io.xiheader.proxy;

import io.xiheader.header.XiHeader;

/** The answer to a synchronous call, with the response's header. */
public record XiResponse<R>(R body, XiHeader header) {}
