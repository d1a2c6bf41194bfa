// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.value.api;

/** Who issues values, and of which kind they are. */
public interface IFIdentifier {
    String getContext();

    String getAgency();

    String getScheme();
}
