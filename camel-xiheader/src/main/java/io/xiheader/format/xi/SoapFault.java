// SPDX-License-Identifier: Apache-2.0
package io.xiheader.format.xi;

/**
 * A SOAP fault in the envelope's body. SAP systems put an {@link XiError} into its detail.
 *
 * @param code the fault code without its prefix, such as {@code Client} or {@code Server}
 */
public record SoapFault(String code, String text, String actor) {}
